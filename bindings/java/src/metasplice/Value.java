package metasplice;

import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What a {@link Property} holds. */
public final class Value {
    /** The kinds of value. Later releases may add some. */
    public enum Kind {
        /** A string, an attribute's value, or an element's text with its line breaks. */
        TEXT,
        /** A JSON number as it is spelled, such as {@code 19.90}. */
        NUMBER,
        /** JSON's {@code true} or {@code false}. */
        BOOLEAN,
        /** An element with {@code href}, {@code src} or {@code data}. */
        LINK,
        /** Another item, or the same one. */
        ITEM
    }

    private static final Kind[] KINDS = Kind.values();

    private final Kind kind;
    private final String text;
    private final String label;
    private final Item item;

    Value(Reply reply, List<Item> all) {
        kind = KINDS[(int) reply.number()];
        item = kind == Kind.ITEM ? all.get((int) reply.number()) : null;
        text = kind == Kind.ITEM ? null : reply.string();
        label = kind == Kind.LINK ? reply.string() : null;
    }

    /** Which kind of value it is. */
    public Kind kind() {
        return kind;
    }

    /** A text, a number's spelling, {@code true} or {@code false}, or a link's URL. */
    public Optional<String> asString() {
        return Optional.ofNullable(text);
    }

    /** The item, if it is one. */
    public Optional<Item> asItem() {
        return Optional.ofNullable(item);
    }

    /** If it is a link, its {@code content}, {@code alt} or text, which may be empty. */
    public Optional<String> label() {
        return Optional.ofNullable(label);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Value)) {
            return false;
        }
        Value that = (Value) other;
        return Objects.equals(kind, that.kind)
                && Objects.equals(text, that.text)
                && Objects.equals(label, that.label)
                && Objects.equals(item, that.item);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, text, label, item);
    }

    @Override
    public String toString() {
        return item == null ? text : item.toString();
    }
}
