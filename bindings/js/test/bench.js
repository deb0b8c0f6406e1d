/** The package against cheerio, in turns on one thread. The best round counts. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Engine, extract, inject } from "metasplice";
import { chunksOf, tools } from "./project.js";

const ROUNDS = 2;
const cheerio = tools("cheerio");
const folder = process.argv[2];
const names = readdirSync(folder).filter((name) => name.endsWith(".html"));
const pages = names.sort().map((name) => readFileSync(join(folder, name)));
const megabytes = pages.reduce((sum, page) => sum + page.length, 0) / 1e6;

/** Reads each property and parses each block. It builds no names, and writes no page. */
function select($) {
  const found = [];
  for (const element of $("[itemprop], script[type='application/ld+json']")) {
    const { itemprop, itemscope, itemtype, content, datetime, href, src } = element.attribs;
    if (itemprop === undefined) {
      try {
        found.push(JSON.parse($(element).text()));
      } catch {
        // A broken block is lost to cheerio's user.
      }
    } else if (itemscope === undefined) {
      found.push([itemprop, content ?? datetime ?? href ?? src ?? $(element).text()]);
    } else {
      found.push([itemprop, itemtype]);
    }
  }
  return found.length;
}

const engine = new Engine();

function inChunks(page) {
  const injector = engine.injector(() => {});
  for (const chunk of chunksOf(page, 16 << 10)) injector.write(chunk);
  return injector.finish().tags.length;
}

// Each gives a count of what it found.
const CONTESTANTS = {
  cheerio: (page) => select(cheerio.load(page.toString())),
  "cheerio with htmlparser2": (page) =>
    select(cheerio.load(page.toString(), { xml: { xmlMode: false } })),
  extract: (page) => extract(page).tags.length,
  inject: (page) => inject(page).length - page.length,
  "injector, 16 KiB chunks": inChunks,
};

const best = new Map();
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, contestant] of Object.entries(CONTESTANTS)) {
    const start = performance.now();
    const found = pages.reduce((sum, page) => sum + contestant(page), 0);
    const rate = (megabytes * 1e3) / (performance.now() - start);
    assert.ok(found > 0, `${name} found nothing in ${folder}`);
    best.set(name, Math.max(rate, best.get(name) ?? 0));
  }
}
console.log(`${pages.length} pages, ${megabytes.toFixed(1)} MB, best of ${ROUNDS}`);
for (const [name, rate] of best) {
  const ratio = (rate / best.get("cheerio")).toFixed(1);
  console.log(`  ${name.padEnd(26)}${rate.toFixed(0).padStart(6)} MB/s ${ratio.padStart(6)}x`);
}
