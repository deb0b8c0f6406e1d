package metasplice;

import java.util.List;

/** A page's items. They may hold each other, so {@link #all} is the way to visit each once. */
public final class Items {
    private final List<Item> topLevel;
    private final List<Item> all;
    private final List<JsonLdBlock> blocks;
    private final String json;

    Items(Reply reply) {
        List<Item> items = reply.list(() -> new Item(reply));
        items.forEach(item -> item.readValues(reply, items));
        all = items;
        topLevel = reply.list(() -> items.get((int) reply.number()));
        blocks = reply.list(() -> new JsonLdBlock(reply.string(), reply.number(), reply.number() != 0));
        json = reply.string();
    }

    /** The items that stand for themselves, microdata's first. They lead to all others. */
    public List<Item> topLevel() {
        return topLevel;
    }

    /** Every item once, nested ones too. */
    public List<Item> all() {
        return all;
    }

    /** The JSON-LD blocks, but for those that are blank or past a limit. */
    public List<JsonLdBlock> blocks() {
        return blocks;
    }

    /** The top-level items as a JSON array, as in the command's {@code --format items}. */
    public String toJson() {
        return json;
    }

    @Override
    public String toString() {
        return json;
    }
}
