package metasplice;

import java.util.Objects;

/** A name and one value of an {@link Item}. */
public final class Property {
    private final String name;
    private final Value value;

    Property(String name, Value value) {
        this.name = name;
        this.value = value;
    }

    /** The name as the page wrote it. In JSON-LD, schema.org's names are always short. */
    public String name() {
        return name;
    }

    /** The value. */
    public Value value() {
        return value;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Property)) {
            return false;
        }
        Property that = (Property) other;
        return Objects.equals(name, that.name)
                && Objects.equals(value, that.value);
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
