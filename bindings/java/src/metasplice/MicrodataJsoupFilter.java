package metasplice;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Appends a jsoup document's tags, from microdata and JSON-LD, to its head. It reads the document
 * as the filters before it left it. Only this class needs jsoup on the class path.
 *
 * <p>Threads may share a filter, each with its own document.
 */
public final class MicrodataJsoupFilter implements UnaryOperator<Document> {
    private static final Hints HINTS = new Hints().contentType("text/html").charset("utf-8");

    private final Engine engine;

    /** A filter with the default options. */
    public MicrodataJsoupFilter() {
        this(new Engine());
    }

    /** A filter with this engine's options. */
    public MicrodataJsoupFilter(Engine engine) {
        this.engine = engine;
    }

    /** Does {@link #process} and gives the same document, for a chain of functions. */
    @Override
    public Document apply(Document document) {
        process(document);
        return document;
    }

    /**
     * Appends the tags, unless the head has them already, and gives them with the warnings.
     *
     * @throws RefusalException if the document is past a limit; it is then unchanged
     */
    public Extraction process(Document document) {
        byte[] page = Serializer.serialize(document);
        Extraction found = engine.extract(page, HINTS.url(document.location()));
        if (found.tags().isEmpty()) {
            return found;
        }
        Element head = document.head();
        List<Tag> present = head.getElementsByTag("meta").stream()
                .map(meta -> new Tag(meta.attr("name"), meta.attr("content")))
                .collect(Collectors.toList());
        if (Collections.lastIndexOfSubList(present, found.tags()) < 0) {
            for (Tag tag : found.tags()) {
                head.appendElement("meta").attr("name", tag.name()).attr("content", tag.value());
            }
        }
        return found;
    }
}
