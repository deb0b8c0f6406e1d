/** The entry point for browsers and their workers. */

import { useModule } from "./instance.js";

const response = await fetch(new URL("./metasplice.wasm", import.meta.url));
if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
// `compileStreaming` would need the server to know the file's media type.
useModule(await WebAssembly.compile(await response.arrayBuffer()));

export * from "./index.js";
