package metasplice;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One name and value of a page's {@link Metadata}. */
public final class Meta {
    private final String name;
    private final String value;
    private final long offset;
    private final List<Map.Entry<String, String>> attributes;

    Meta(String name, String value, long offset, List<Map.Entry<String, String>> attributes) {
        this.name = name;
        this.value = value;
        this.offset = offset;
        this.attributes = attributes;
    }

    /** Its {@code name}, one name of its {@code property}, or a link's {@code rel}, in lower case. */
    public String name() {
        return name;
    }

    /** Its {@code content}, or a link's {@code href}, trimmed. It may be empty. */
    public String value() {
        return value;
    }

    /** The byte offset of its tag. */
    public long offset() {
        return offset;
    }

    /** All of its tag's attributes, with their names in lower case. */
    public List<Map.Entry<String, String>> attributes() {
        return attributes;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Meta)) {
            return false;
        }
        Meta that = (Meta) other;
        return Objects.equals(name, that.name)
                && Objects.equals(value, that.value)
                && offset == that.offset
                && Objects.equals(attributes, that.attributes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, value, offset, attributes);
    }

    @Override
    public String toString() {
        return name + "=" + value;
    }
}
