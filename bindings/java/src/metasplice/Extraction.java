package metasplice;

import java.util.List;

/** What was found in a page. */
public class Extraction {
    private final List<Tag> tags;
    private final List<Warning> warnings;
    private final boolean isHtml;

    Extraction(Reply reply) {
        tags = reply.list(() -> new Tag(reply.string(), reply.string()));
        warnings = reply.list(() -> new Warning(reply));
        isHtml = reply.number() != 0;
    }

    /** The tags, in the order in which they are written. */
    public List<Tag> tags() {
        return tags;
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
