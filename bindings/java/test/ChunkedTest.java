import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.Callable;
import metasplice.Engine;
import metasplice.Extraction;
import metasplice.Extractor;
import metasplice.Hints;
import metasplice.Injector;
import metasplice.Options;
import metasplice.RefusalException;

final class ChunkedTest {
    private static final byte[] PAGE =
            "<head></head><div itemscope itemtype=A><p itemprop=b>c".getBytes(UTF_8);

    private static Class<?> failure(Callable<?> call) {
        try {
            return call.call().getClass();
        } catch (Exception e) {
            return e.getClass();
        }
    }

    public static void chunksGetWhatWholePagesGet() throws Exception {
        Engine engine = new Engine(new Options().items(true).metadata(true));
        for (byte[][] pair : Tests.corpus()) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (Injector injector = engine.injector(out); Extractor extractor = engine.extractor()) {
                for (int at = 0; at < pair[0].length; at += 100) {
                    for (OutputStream stream : List.of(injector, extractor)) {
                        stream.write(pair[0], at, Math.min(100, pair[0].length - at));
                    }
                }
                Extraction whole = engine.extract(pair[0]);
                for (Extraction found : List.of(injector.finish(), extractor.finish())) {
                    Tests.equal(whole.tags(), found.tags());
                    Tests.equal(whole.metadata(), found.metadata());
                    Tests.equal(whole.items().orElseThrow().toJson(), found.items().orElseThrow().toJson());
                }
                Tests.equal(IOException.class, failure(injector::finish));
            }
            Tests.equal(pair[1], out.toByteArray());
        }
    }

    public static void aRefusedPageComesOutWhole() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Injector injector = new Engine(new Options().maxOpenElements(1)).injector(out);
        injector.write(PAGE);
        Tests.equal(RefusalException.class, failure(injector::finish));
        Tests.equal(PAGE, out.toByteArray());
    }

    public static void closingAndAbandoningLoseNothing() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Injector injector = new Engine().injector(out)) {
            injector.write(PAGE);
            System.gc();
            Tests.equal("<head>", out.toString(UTF_8));
        }
        Tests.equal(new Engine().inject(PAGE), out.toByteArray());
        out.reset();
        Injector injector = new Engine().injector(out);
        injector.write(PAGE);
        injector.abandon();
        Tests.equal(PAGE, out.toByteArray());
    }

    public static void hintsAreUsed() throws IOException {
        Extractor extractor = new Engine().extractor(new Hints().contentType("text/plain"));
        extractor.write(PAGE);
        Tests.equal(false, extractor.finish().isHtml());
    }
}
