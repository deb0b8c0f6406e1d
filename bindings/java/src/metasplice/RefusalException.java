package metasplice;

/** A page is past a limit. Pass such a page on as it is. */
public final class RefusalException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The limit's name. */
    private final String limit;
    /** The limit's value. */
    private final long value;

    RefusalException(String message, String limit, long value) {
        super(message);
        this.limit = limit;
        this.value = value;
    }

    /** The limit, such as {@code max_held_bytes} for {@link Options#maxHeldBytes}. */
    public String limit() {
        return limit;
    }

    /** What that limit was set to. */
    public long value() {
        return value;
    }
}
