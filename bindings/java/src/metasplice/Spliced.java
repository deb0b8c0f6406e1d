package metasplice;

/** A page with its tags in it, and what was found. */
public final class Spliced extends Extraction {
    private final byte[] page;

    Spliced(byte[] page, Reply reply) {
        super(reply);
        this.page = page;
    }

    /** The page, not copied; the input's own array if it did not change. */
    public byte[] page() {
        return page;
    }
}
