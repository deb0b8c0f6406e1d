package metasplice;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.util.Arrays;
import java.util.Objects;

/**
 * A page in chunks, in the native library. Each step gives the output that is ready. The lock keeps
 * two threads off the handle, and keeps the cleaner off it during a call.
 */
final class NativeStream {
    private final long handle;
    private final Cleaner.Cleanable cleanable;
    private boolean isOpen = true;

    NativeStream(long handle) {
        this.handle = handle;
        cleanable = Engine.CLEANER.register(this, () -> Native.release(handle));
    }

    synchronized boolean isOpen() {
        return isOpen;
    }

    synchronized byte[] write(byte[] chunk, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chunk.length);
        boolean isWhole = length == chunk.length;
        return Native.write(open(), isWhole ? chunk : Arrays.copyOfRange(chunk, offset, offset + length));
    }

    synchronized byte[] end(boolean finishes) throws IOException {
        return Native.end(open(), finishes);
    }

    synchronized Extraction found() throws IOException {
        return new Extraction(new Reply(Native.found(open())));
    }

    synchronized void release() {
        isOpen = false;
        cleanable.clean();
    }

    private long open() throws IOException {
        if (!isOpen) {
            throw new IOException("the page has ended");
        }
        return handle;
    }
}
