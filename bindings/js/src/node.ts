/** The entry point for Node. It awaits nothing, so `require` can load it too. */

import { readFileSync } from "node:fs";
import { useModule } from "./instance.js";

useModule(new WebAssembly.Module(readFileSync(new URL("metasplice.wasm", import.meta.url))));

export * from "./index.js";
