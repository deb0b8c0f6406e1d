package metasplice;

/**
 * What a crawler knows about a page besides its bytes. Each method gives a changed copy, and takes
 * null for unknown.
 */
public final class Hints {
    private final String contentType;
    private final String charset;
    private final String fallbackCharset;
    private final String url;

    /** Nothing is known. */
    public Hints() {
        this(null, null, null, null);
    }

    private Hints(String contentType, String charset, String fallbackCharset, String url) {
        this.contentType = contentType;
        this.charset = charset;
        this.fallbackCharset = fallbackCharset;
        this.url = url;
    }

    /** The HTTP {@code Content-Type}, with its parameters. Only HTML and XHTML are converted. */
    public Hints contentType(String contentType) {
        return new Hints(contentType, charset, fallbackCharset, url);
    }

    /** An encoding label, which outranks the content type's and the page's own. */
    public Hints charset(String charset) {
        return new Hints(contentType, charset, fallbackCharset, url);
    }

    /** An encoding label for a page that is not UTF-8 and declares nothing, such as a detector gives. */
    public Hints fallbackCharset(String fallbackCharset) {
        return new Hints(contentType, charset, fallbackCharset, url);
    }

    /** The page's address, for {@link Options#resolveUrls}. */
    public Hints url(String url) {
        return new Hints(contentType, charset, fallbackCharset, url);
    }

    String[] toArray() {
        return new String[] {contentType, charset, fallbackCharset, url};
    }
}
