"""Makes the WebAssembly modules in `nbgames/engine/wasm`: `python -m wasm.build`."""
