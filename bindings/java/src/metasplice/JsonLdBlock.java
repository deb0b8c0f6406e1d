package metasplice;

import java.util.Objects;

/** The content of one JSON-LD script. */
public final class JsonLdBlock {
    private final String text;
    private final long offset;
    private final boolean isRepaired;

    JsonLdBlock(String text, long offset, boolean isRepaired) {
        this.text = text;
        this.offset = offset;
        this.isRepaired = isRepaired;
    }

    /** Valid JSON: the script's text, or what the repair made of it. */
    public String text() {
        return text;
    }

    /** The byte offset of the script's start tag. */
    public long offset() {
        return offset;
    }

    /** Whether the script's own text was not valid JSON. */
    public boolean isRepaired() {
        return isRepaired;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof JsonLdBlock)) {
            return false;
        }
        JsonLdBlock that = (JsonLdBlock) other;
        return Objects.equals(text, that.text)
                && offset == that.offset
                && isRepaired == that.isRepaired;
    }

    @Override
    public int hashCode() {
        return Objects.hash(text, offset, isRepaired);
    }

    @Override
    public String toString() {
        return text;
    }
}
