import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine, extract, Item, JsonNumber, Link } from "metasplice";

const engine = new Engine({ items: true, metadata: true });
const block = (json) => `<script type=application/ld+json>${json}</script>`;

test("they are there only when asked for", () => {
  const { items, metadata, documents, explanation } = extract("<p itemscope>");
  assert.deepEqual([items, metadata, documents, explanation], [null, null, [], null]);
});

test("each kind of value keeps what the page said", () => {
  const microdata = `<div itemscope itemtype="A B" itemid=urn:a><p itemprop=text>a<br>b</p>
    <a itemprop="link __proto__" href=/j>Jane</a><a itemprop=inner itemscope href=/i>I</a></div>`;
  const { items } = engine.extract(microdata + block("{'@type': 'C', n: 19.90, f: false}"));
  const [first, second] = items.topLevel;
  assert.deepEqual([first.family, first.types, first.id], ["microdata", ["A", "B"], "urn:a"]);
  assert.deepEqual(first.values("text"), ["a\nb"]);
  assert.deepEqual(first.values("__proto__"), [new Link("/j", "Jane")]);
  const [inner] = first.values("inner");
  assert.ok(inner instanceof Item);
  assert.equal(String(inner.value), "/i");

  assert.deepEqual([second.family, second.offset], ["jsonld", microdata.length]);
  assert.deepEqual(second.properties, [
    { name: "n", value: new JsonNumber("19.90") },
    { name: "f", value: false },
  ]);
  assert.equal(Number(second.values("n")[0]), 19.9);
  const [{ text, offset, isRepaired }] = items.blocks;
  assert.deepEqual([JSON.parse(text).n, offset, isRepaired], [19.9, microdata.length, true]);
});

test("a cycle is one set of objects, and can be written as JSON", () => {
  const found = engine.extract(
    block('{"@type": "A", "@id": "#a", "next": {"back": {"@id": "#a"}}}'),
  );
  const [root] = found.items.topLevel;
  assert.equal(root.values("next")[0].values("back")[0], root);
  const [written] = JSON.parse(JSON.stringify(found)).items;
  assert.deepEqual([written.type, written.properties.next[0].properties.back[0].id], [["A"], "#a"]);
});

test("metadata", () => {
  const page = "<html lang=en><title>Emma</title><meta property='OG:Type b:c' content=' book '>";
  const { metadata } = engine.extract(page);
  assert.deepEqual([metadata.title, metadata.lang, metadata.canonical], ["Emma", "en", null]);
  assert.deepEqual(metadata.values("og:TYPE"), ["book"]);
  assert.deepEqual(metadata.meta[1], {
    name: "b:c",
    value: "book",
    offset: page.indexOf("<meta"),
    attributes: [
      ["property", "OG:Type b:c"],
      ["content", " book "],
    ],
  });
  assert.equal(JSON.parse(JSON.stringify(metadata)).title, "Emma");
});
