package metasplice;

import java.util.List;
import java.util.Optional;

/** What was found in a page. */
public class Extraction {
    private final List<Tag> tags;
    private final List<Warning> warnings;
    private final boolean isHtml;
    private final Optional<Items> items;
    private final Optional<Metadata> metadata;

    Extraction(Reply reply) {
        tags = reply.list(() -> new Tag(reply.string(), reply.string()));
        warnings = reply.list(() -> new Warning(reply));
        isHtml = reply.number() != 0;
        items = reply.optional(() -> new Items(reply));
        metadata = reply.optional(() -> new Metadata(reply));
    }

    /** The tags, in the order in which they are written. */
    public List<Tag> tags() {
        return tags;
    }

    /** The items, if {@link Options#items} is on. */
    public Optional<Items> items() {
        return items;
    }

    /** The page's own metadata, if {@link Options#metadata} is on. */
    public Optional<Metadata> metadata() {
        return metadata;
    }

    /** The faults in the page that did not stop its conversion. */
    public List<Warning> warnings() {
        return warnings;
    }

    /** False for input that was passed over. */
    public boolean isHtml() {
        return isHtml;
    }
}
