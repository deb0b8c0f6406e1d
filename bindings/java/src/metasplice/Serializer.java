package metasplice;

import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;

/**
 * Writes HTML that parses back to a document's tree. jsoup's own does not, since a filter can nest
 * elements as no markup can, such as a {@code div} in a {@code p}. So each element that a parser
 * would close early, move, drop or read as raw text is written as a {@code div} or a {@code span}.
 */
final class Serializer implements NodeVisitor {
    private static final Set<String> AS_DIV = Set.of(
            "caption", "dd", "dt", "form", "h1", "h2", "h3", "h4", "h5", "h6", "li", "option", "p",
            "table", "tbody", "td", "tfoot", "th", "thead", "tr");
    private static final Set<String> AS_SPAN = Set.of(
            "a", "button", "col", "colgroup", "nobr", "plaintext", "ruby", "select", "xmp");

    private final StringBuilder html = new StringBuilder();
    /** The outermost open svg or math element. A div or a span would end it. */
    private Element foreign;

    private Serializer() {}

    static byte[] serialize(Document document) {
        Serializer serializer = new Serializer();
        document.childNodes().forEach(node -> node.traverse(serializer));
        return serializer.html.toString().getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public void head(Node node, int depth) {
        if (node instanceof Element) {
            startTag((Element) node);
        } else if (node instanceof DataNode) {
            html.append(((DataNode) node).getWholeData());
        } else if (node instanceof TextNode) {
            // jsoup's XML parser makes a script's content a text node.
            String text = ((TextNode) node).getWholeText();
            boolean isRaw = node.parent().nodeName().equalsIgnoreCase("script");
            html.append(isRaw ? text : text.replace("&", "&amp;").replace("<", "&lt;"));
        }
    }

    @Override
    public void tail(Node node, int depth) {
        if (node instanceof Element) {
            // A parser takes no harm from the end tag of a void element.
            html.append("</").append(name((Element) node)).append('>');
            if (node == foreign) {
                foreign = null;
            }
        }
    }

    private void startTag(Element element) {
        String name = name(element);
        if (foreign == null && (name.equals("svg") || name.equals("math"))) {
            foreign = element;
        }
        html.append('<').append(name);
        for (Attribute attribute : element.attributes()) {
            if (isWritable(attribute.getKey())) {
                String value = attribute.getValue().replace("&", "&amp;").replace("\"", "&quot;");
                html.append(' ').append(attribute.getKey()).append("=\"").append(value).append('"');
            }
        }
        html.append('>');
    }

    private String name(Element element) {
        String name = element.normalName();
        if (foreign != null) {
            return name;
        }
        return AS_DIV.contains(name) ? "div" : AS_SPAN.contains(name) ? "span" : name;
    }

    /** Any other name would break the tag, and means nothing to the engine. */
    private static boolean isWritable(String key) {
        return key.chars().noneMatch(c -> c <= ' ' || c == '/' || c == '=' || c == '>');
    }
}
