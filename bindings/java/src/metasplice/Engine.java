package metasplice;

import java.io.OutputStream;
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
    static final Cleaner CLEANER = Cleaner.create();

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

    /** {@code extract} for a page that comes in chunks. Any number may be open at once. */
    public Extractor extractor() {
        return extractor(new Hints());
    }

    /** As {@link #extractor()}, with what the crawler knows about the page. */
    public Extractor extractor(Hints hints) {
        return new Extractor(begin(hints, false));
    }

    /** {@code process} for a page that comes in chunks. The output goes to {@code next}. */
    public Injector injector(OutputStream next) {
        return injector(next, new Hints());
    }

    /** As {@link #injector(OutputStream)}, with what the crawler knows about the page. */
    public Injector injector(OutputStream next, Hints hints) {
        return new Injector(Objects.requireNonNull(next, "next"), begin(hints, true));
    }

    /** See {@code edit} in {@code native/src/tree.rs}. */
    Reply edit(byte[] page, Hints hints, String[] metas) {
        try {
            return new Reply(Native.edit(pool, page, hints.toArray(), metas));
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private NativeStream begin(Hints hints, boolean injects) {
        try {
            return new NativeStream(Native.begin(pool, hints.toArray(), injects));
        } finally {
            Reference.reachabilityFence(this);
        }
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
