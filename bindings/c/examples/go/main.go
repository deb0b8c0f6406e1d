// Copies a page from standard input to standard output with its tags, and lists them on standard error.
package main

// #cgo pkg-config: metasplice
// #include <metasplice.h>
import "C"

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"unsafe"
)

// Goroutines may share an engine.
var engine = C.metasplice_engine_new(nil)

// Tag is one name and its value.
type Tag struct{ Name, Value string }

func check(err *C.metasplice_error) error {
	if err == nil {
		return nil
	}
	defer C.metasplice_error_free(err)
	return errors.New(C.GoString(err.message))
}

// Inject copies a page chunk by chunk. A page that is past a limit is copied whole, and is an error.
func Inject(out io.Writer, in io.Reader) ([]Tag, error) {
	var stream *C.metasplice_stream
	if err := check(C.metasplice_injector(engine, nil, &stream)); err != nil {
		return nil, err
	}
	defer C.metasplice_stream_free(stream)

	// A step has output even if it fails.
	var output C.metasplice_bytes
	passOn := func(step *C.metasplice_error) error {
		err := check(step)
		if _, err := out.Write(unsafe.Slice((*byte)(output.data), output.len)); err != nil {
			return err
		}
		return err
	}

	chunk := make([]byte, 16<<10)
	for {
		n, readErr := in.Read(chunk)
		if err := passOn(C.metasplice_stream_write(stream, (*C.uint8_t)(&chunk[0]), C.size_t(n), &output)); err != nil {
			return nil, err
		}
		if readErr == io.EOF {
			break
		} else if readErr != nil {
			_ = passOn(C.metasplice_stream_abandon(stream, &output))
			return nil, readErr
		}
	}

	var found *C.metasplice_extraction
	err := passOn(C.metasplice_stream_finish(stream, &output, &found))
	defer C.metasplice_extraction_free(found)
	if err != nil {
		return nil, err
	}
	var tags []Tag
	for _, tag := range unsafe.Slice(found.tags, found.tag_count) {
		tags = append(tags, Tag{C.GoString(tag.name), C.GoString(tag.value)})
	}
	return tags, nil
}

func main() {
	tags, err := Inject(os.Stdout, os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	for _, tag := range tags {
		fmt.Fprintf(os.Stderr, "%s: %s\n", tag.Name, tag.Value)
	}
}
