package metasplice;

import java.util.OptionalLong;

/** A mistake in a mapping. */
public final class MappingException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** 0 for none. */
    private final long line;

    MappingException(String message, long line) {
        super(message);
        this.line = line;
    }

    /** The mistake's line in the file, from 1, if it has one. */
    public OptionalLong line() {
        return line > 0 ? OptionalLong.of(line) : OptionalLong.empty();
    }
}
