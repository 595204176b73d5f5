/**
 * False for an error; and for a web page in another file's place, as a school's filter may send.
 * @param {string} url
 * @param {Response} response
 */
export function isWhatWasAsked(url, response) {
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  return response.status === 200 && (!isPage || /\.html?$/i.test(url));
}
