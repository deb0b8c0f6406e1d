import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasplice.Engine;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** The binding against jsoup, in turns on one thread. The best round counts: the first warm up. */
final class Bench {
    private static final int ROUNDS = 5;

    /** Gives a count of what it found, so that no work can be left out. */
    private interface Contestant {
        long run(byte[] page) throws IOException;
    }

    public static void main(String[] args) throws IOException {
        List<byte[]> pages = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(args[0]), "*.html")) {
            for (Path file : files) {
                pages.add(Files.readAllBytes(file));
            }
        }
        double megabytes = pages.stream().mapToLong(page -> page.length).sum() / 1e6;

        Engine engine = new Engine();
        String peer = "jsoup parse, select, serialise";
        Map<String, Contestant> contestants = new LinkedHashMap<>();
        contestants.put(peer, Bench::jsoup);
        contestants.put("Engine.inject", page -> engine.inject(page).length - page.length);
        contestants.put("Engine.extract", page -> engine.extract(page).tags().size());

        Map<String, Double> best = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (Map.Entry<String, Contestant> contestant : contestants.entrySet()) {
                long found = 0;
                long start = System.nanoTime();
                for (byte[] page : pages) {
                    found += contestant.getValue().run(page);
                }
                double rate = megabytes / ((System.nanoTime() - start) / 1e9);
                if (found == 0) {
                    throw new AssertionError(contestant.getKey() + " found nothing in " + args[0]);
                }
                best.merge(contestant.getKey(), rate, Math::max);
            }
        }
        System.out.printf("%d pages, %.1f MB, best of %d%n", pages.size(), megabytes, ROUNDS);
        best.forEach((name, rate) ->
                System.out.printf("%-32s %7.0f MB/s %6.1fx%n", name, rate, rate / best.get(peer)));
    }

    private static long jsoup(byte[] page) throws IOException {
        Document document = Jsoup.parse(new ByteArrayInputStream(page), null, "");
        int found = document.select("[itemscope], [itemprop], script[type=application/ld+json]").size();
        document.outputSettings().prettyPrint(false);
        return document.outerHtml().getBytes(document.charset()).length > 0 ? found : 0;
    }
}
