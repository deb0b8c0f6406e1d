package metasplice;

import java.util.Objects;
import java.util.Optional;

/** One name and its value, as text: nothing is escaped. */
public final class Tag {
    private final String name;
    private final String value;
    private final Optional<Family> family;

    Tag(Reply reply) {
        name = reply.string();
        value = reply.string();
        family = reply.optional(reply::family);
    }

    /** The name, such as {@code jsonld.schema-org.Recipe.author.name}. */
    public String name() {
        return name;
    }

    /** The value. It is never empty and holds no control characters. */
    public String value() {
        return value;
    }

    /** The syntax that it comes from. A mapping's class has none, since it may draw on any. */
    public Optional<Family> family() {
        return family;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Tag
                && name.equals(((Tag) other).name)
                && value.equals(((Tag) other).value);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, value);
    }

    @Override
    public String toString() {
        return name + "=" + value;
    }
}
