package metasplice;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Finds the tags of a page that is written to it in chunks. It does not hold the page, which may be
 * of any size. A write, or {@link #finish}, throws {@link RefusalException} once the page is past a
 * limit.
 */
public final class Extractor extends OutputStream {
    private final NativeStream stream;

    Extractor(NativeStream stream) {
        this.stream = stream;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] chunk, int offset, int length) throws IOException {
        stream.write(chunk, offset, length);
    }

    /**
     * Ends the page, and gives what was found.
     *
     * @throws IOException if the page has ended already
     */
    public Extraction finish() throws IOException {
        try {
            stream.end(true);
            return stream.found();
        } finally {
            stream.release();
        }
    }

    /** Gives the page up, unless it is finished. */
    @Override
    public void close() {
        stream.release();
    }
}
