"""A notebook as a page that runs by itself, for `nbgames site` and `nbgames projector`."""

from nbgames.page.document import STATIC, Links, page, prose_page, title_of

__all__ = ["STATIC", "Links", "page", "prose_page", "title_of"]
