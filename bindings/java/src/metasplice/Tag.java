package metasplice;

import java.util.Objects;

/** One name and its value, as text: nothing is escaped. */
public final class Tag {
    private final String name;
    private final String value;

    Tag(String name, String value) {
        this.name = name;
        this.value = value;
    }

    /** The name, such as {@code jsonld.schema-org.Recipe.author.name}. */
    public String name() {
        return name;
    }

    /** The value. It is never empty and holds no control characters. */
    public String value() {
        return value;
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
