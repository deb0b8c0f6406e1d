package metasplice;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Objects;

/**
 * Converts pages with one set of options. Make one and share it: any number of threads may call
 * it at once, and it reuses its memory from page to page.
 *
 * <p>Each method throws {@link RefusalException} for a page that is past a limit.
 */
public final class Engine {
    private static final Cleaner CLEANER = Cleaner.create();

    private final long pool;

    /** An engine with the default options. */
    public Engine() {
        this(new Options());
    }

    /**
     * An engine with these options.
     *
     * @throws IllegalArgumentException if a number in them is negative
     */
    public Engine(Options options) {
        Mapping mapping = options.mapping;
        long handle = mapping == null
                ? Native.create(options.settings(), false, null)
                : Native.create(options.settings(), mapping.isBuiltin, mapping.source);
        pool = handle;
        CLEANER.register(this, () -> Native.free(handle));
    }

    /** The page with its tags in it; the same array if it does not change. */
    public byte[] inject(byte[] page) {
        return inject(page, new Hints());
    }

    /** As {@link #inject(byte[])}, with what the crawler knows about the page. */
    public byte[] inject(byte[] page, Hints hints) {
        return run(page, hints, true, false).splice(page);
    }

    /** The page's tags, as names and values, and its warnings. */
    public Extraction extract(byte[] page) {
        return extract(page, new Hints());
    }

    /** As {@link #extract(byte[])}, with what the crawler knows about the page. */
    public Extraction extract(byte[] page, Hints hints) {
        return new Extraction(run(page, hints, false, true));
    }

    /** What {@code inject} and {@code extract} give, from one pass. */
    public Spliced process(byte[] page) {
        return process(page, new Hints());
    }

    /** As {@link #process(byte[])}, with what the crawler knows about the page. */
    public Spliced process(byte[] page, Hints hints) {
        Reply reply = run(page, hints, true, true);
        return new Spliced(reply.splice(page), reply);
    }

    private Reply run(byte[] page, Hints hints, boolean splice, boolean report) {
        Objects.requireNonNull(page, "page");
        try {
            return new Reply(Native.run(pool, page, hints.toArray(), splice, report));
        } finally {
            // Or the cleaner could free the pool during the call.
            Reference.reachabilityFence(this);
        }
    }
}
