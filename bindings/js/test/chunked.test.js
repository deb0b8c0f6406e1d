import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { Engine, extract, injectStream, Refusal } from "metasplice";
import { bytes, CORPUS, chunksOf, text } from "./project.js";

const PAGE = bytes(
  "<head></head><div itemscope itemtype=A><p itemprop=b itemscope><i itemprop=c>de</i>",
);
const whole = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

for (const size of [1, 100, 1 << 20]) {
  test(`pages in flight together get what whole pages get, in chunks of ${size}`, () => {
    const engine = new Engine({ items: true, metadata: true });
    const flights = CORPUS.map((entry) => {
      const out = [];
      const streams = [engine.injector((part) => out.push(part)), engine.extractor()];
      return { ...entry, out, streams, chunks: chunksOf(entry.page, size) };
    });
    for (let at = 0; flights.some(({ chunks }) => chunks[at]); at++) {
      for (const { streams, chunks } of flights.filter(({ chunks }) => chunks[at])) {
        for (const stream of streams) stream.write(chunks[at]);
      }
    }
    for (const { page, expected, out, streams } of flights) {
      for (const stream of streams) assert.deepEqual(stream.finish(), engine.extract(page));
      assert.deepEqual(new Uint8Array(Buffer.concat(out)), expected);
    }
  });
}

test("an open page outlives the instance that a huge page has spent", () => {
  const engine = new Engine();
  const extractor = engine.extractor();
  extractor.write(PAGE.subarray(0, 40));
  engine.extract(new Uint8Array(40 << 20));
  const later = engine.extractor();
  extractor.write(PAGE.subarray(40));
  assert.deepEqual([extractor.finish().tags, later.finish().tags], [extract(PAGE).tags, []]);
});

test("the head comes at once, and abandon loses nothing", () => {
  let out = "";
  const injector = new Engine().injector((part) => {
    out += text(part);
  });
  injector.write(PAGE);
  assert.equal(out, "<head>");
  assert.throws(() => injector.write("<p>"), /a chunk must be bytes, not String/);
  injector.abandon();
  assert.equal(out, text(PAGE));
  assert.throws(() => injector.finish(), /has ended/);
});

test("the bodies of a fetch get the command's bytes", async () => {
  const server = createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    for (const chunk of chunksOf(CORPUS[request.url.slice(1)].page, 500)) response.write(chunk);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const fetches = CORPUS.map(async ({ page, expected }, number) => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}/${number}`);
    const stream = injectStream({ contentType: response.headers.get("content-type") });
    assert.ok(stream instanceof TransformStream);
    assert.deepEqual(await whole(response.body.pipeThrough(stream)), expected);
    assert.deepEqual(await stream.extraction, extract(page));
  });
  await Promise.all(fetches).finally(() => server.close());
});

test("a refused page comes out whole", async () => {
  for (const limit of ["maxOpenElements", "maxHeldBytes"]) {
    const engine = new Engine({ [limit]: 1 });
    const stream = engine.injectStream();
    assert.deepEqual(await whole(ReadableStream.from(chunksOf(PAGE, 9)).pipeThrough(stream)), PAGE);
    await assert.rejects(stream.extraction, { name: "Refusal", limit });
    assert.throws(() => engine.extractor().write(PAGE), Refusal);
  }
});

test("a failed download, a cancelled reader and a wrong chunk end the stream", async () => {
  async function* failing() {
    yield PAGE;
    throw new Error("reset");
  }
  const [failed, cancelled, wrong] = [injectStream(), injectStream(), injectStream()];
  await assert.rejects(whole(ReadableStream.from(failing()).pipeThrough(failed)), /reset/);
  await assert.rejects(failed.extraction, /reset/);
  await cancelled.readable.cancel(new Error("enough"));
  await assert.rejects(cancelled.extraction, /enough/);
  await assert.rejects(whole(ReadableStream.from(["<p>"]).pipeThrough(wrong)), /must be bytes/);
});
