package metasplice;

/** A syntax for structured data. It is the first part of a tag's name. */
public enum Family {
    /** {@code itemscope} and {@code itemprop} attributes. */
    MICRODATA,
    /** {@code <script type="application/ld+json">} blocks. */
    JSONLD
}
