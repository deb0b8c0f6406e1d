// The C API as a caller meets it. The arguments are pairs: a page, and the command's output for it.

#include <metasplice.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                    \
    do {                                                                    \
        if (!(condition)) {                                                 \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                        \
        }                                                                   \
    } while (0)
#define OK(call) CHECK((call) == NULL)
#define SAME(text, expected) CHECK((text) != NULL && strcmp(text, expected) == 0)
#define BYTES(text) (const uint8_t *)(text), strlen(text)

static const char PAGE[] = "<head></head><p itemscope itemtype=Book><b itemprop=name>Emma II</b>";

typedef struct {
    uint8_t *data;
    size_t len;
} buffer;

static void append(buffer *to, metasplice_bytes bytes) {
    to->data = realloc(to->data, to->len + bytes.len + 1);
    CHECK(to->data != NULL);
    memcpy(to->data + to->len, bytes.data, bytes.len);
    to->len += bytes.len;
    to->data[to->len] = 0;
}

static buffer read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    buffer all = {0};
    uint8_t block[4096];
    for (size_t len; (len = fread(block, 1, sizeof block, file)) > 0;) {
        append(&all, (metasplice_bytes){block, len});
    }
    fclose(file);
    return all;
}

static bool equals(metasplice_bytes bytes, const uint8_t *data, size_t len) {
    return bytes.len == len && memcmp(bytes.data, data, len) == 0;
}

static void fails(metasplice_error *error, metasplice_error_kind kind, const char *words) {
    CHECK(error != NULL && error->kind == kind && strstr(error->message, words) != NULL);
    metasplice_error_free(error);
}

// `settings` has names and values in turn, and then NULL.
static metasplice_engine *engine_with(const char *mapping, const char *const *settings) {
    metasplice_options *options = metasplice_options_new();
    if (mapping != NULL) {
        OK(metasplice_options_set_builtin_mapping(options, mapping));
    }
    for (; *settings != NULL; settings += 2) {
        OK(metasplice_options_set(options, settings[0], settings[1]));
    }
    metasplice_engine *engine = metasplice_engine_new(options);
    metasplice_options_free(options);
    return engine;
}
#define ENGINE(mapping, ...) engine_with(mapping, (const char *const[]){__VA_ARGS__, NULL})

// Frees the engine first, since a result must outlive it.
static metasplice_result *process(metasplice_engine *engine, const char *page,
                                  const metasplice_hints *hints) {
    metasplice_result *result;
    OK(metasplice_process(engine, BYTES(page), hints, &result));
    metasplice_engine_free(engine);
    return result;
}

static void same_tags(const metasplice_result *one, const metasplice_result *other) {
    CHECK(one->tag_count == other->tag_count);
    for (size_t i = 0; i < one->tag_count; i++) {
        SAME(one->tags[i].name, other->tags[i].name);
        SAME(one->tags[i].value, other->tags[i].value);
    }
}

static void check_chunks(const metasplice_engine *engine, buffer page, size_t size,
                         const metasplice_result *whole) {
    metasplice_stream *injector, *extractor;
    OK(metasplice_injector(engine, NULL, &injector));
    OK(metasplice_extractor(engine, NULL, &extractor));
    buffer all = {0};
    metasplice_bytes output;
    for (size_t at = 0; at < page.len; at += size) {
        // A chunk of its own, so that the sanitizer sees a pointer that is kept.
        buffer chunk = {0};
        append(&chunk,
               (metasplice_bytes){page.data + at, page.len - at < size ? page.len - at : size});
        OK(metasplice_stream_write(injector, chunk.data, chunk.len, &output));
        OK(metasplice_stream_write(extractor, chunk.data, chunk.len, NULL));
        free(chunk.data);
        append(&all, output);
    }
    metasplice_result *injected, *extracted;
    OK(metasplice_stream_finish(injector, &output, &injected));
    append(&all, output);
    OK(metasplice_stream_finish(extractor, NULL, &extracted));
    metasplice_stream_free(injector);
    metasplice_stream_free(extractor);

    CHECK(equals(whole->page, all.data, all.len));
    same_tags(injected, whole);
    same_tags(extracted, whole);
    metasplice_result_free(injected);
    metasplice_result_free(extracted);
    free(all.data);
}

typedef struct {
    const metasplice_engine *engine;
    char **paths;
} corpus;

static void *check_corpus(void *argument) {
    const corpus *job = argument;
    for (char **paths = job->paths; *paths != NULL; paths += 2) {
        buffer page = read_file(paths[0]), expected = read_file(paths[1]);
        metasplice_result *whole, *found;
        OK(metasplice_process(job->engine, page.data, page.len, NULL, &whole));
        CHECK(equals(whole->page, expected.data, expected.len));
        OK(metasplice_extract(job->engine, page.data, page.len, NULL, &found));
        CHECK(found->page.len == 0);
        same_tags(found, whole);
        check_chunks(job->engine, page, 1, whole);
        check_chunks(job->engine, page, 1000, whole);
        metasplice_result_free(whole);
        metasplice_result_free(found);
        free(page.data);
        free(expected.data);
    }
    return NULL;
}

static void threads_get_the_commands_bytes(char **paths) {
    metasplice_engine *engine = metasplice_engine_new(NULL);
    corpus job = {engine, paths};
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        CHECK(pthread_create(&threads[i], NULL, check_corpus, &job) == 0);
    }
    for (int i = 0; i < 4; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
    metasplice_engine_free(engine);
}

static void a_result_has_tags_warnings_items_and_metadata(void) {
    metasplice_result *result =
        process(ENGINE(NULL, "items", "true", "metadata", "true", "max_value_chars", "4"),
                "<title>T</title><p itemscope itemtype=Book><b itemprop=name>Emma II</b>\n<!--", NULL);
    CHECK(result->is_html && result->tag_count == 1 && result->warning_count == 1);
    SAME(result->tags[0].name, "microdata.schema-org.Book.name");
    SAME(result->tags[0].value, "Emma");
    SAME(result->tags[0].family, "microdata");
    SAME(result->warnings[0].kind, "unclosed_comment");
    SAME(result->warnings[0].message, "the page ends inside a comment");
    CHECK(result->warnings[0].offset == 76);
    CHECK(result->warnings[0].line == 2 && result->warnings[0].column == 5);
    SAME(result->items_json, "[{\"family\":\"microdata\",\"offset\":16,\"type\":[\"Book\"],"
                             "\"properties\":{\"name\":[\"Emma II\"]}}]");
    SAME(result->metadata_json, "{\"title\":\"T\",\"meta\":{}}");
    SAME(result->encoding, "UTF-8");
    CHECK(result->explanation == NULL && result->document_count == 0);
    metasplice_result_free(result);
}

static void each_hint_counts(void) {
    const char *page = "<p itemscope itemtype=T><a itemprop=a href=b>\xCC</a>";
    const metasplice_hints cyrillic[] = {
        {.content_type = "text/html; name=\xFF; charset=windows-1251", .url = "http://example.com/"},
        {.charset = "cp1251", .url = "http://example.com/"},
        {.fallback_charset = "cp1251", .url = "http://example.com/"},
    };
    for (int i = 0; i < 3; i++) {
        metasplice_result *result = process(ENGINE(NULL, "resolve_urls", "true"), page, &cyrillic[i]);
        CHECK(result->tag_count == 2);
        SAME(result->tags[0].value, "http://example.com/b");
        SAME(result->tags[1].value, "\xD0\x9C");
        SAME(result->encoding, "windows-1251");
        metasplice_result_free(result);
    }
    metasplice_hints image = {.content_type = "image/png"};
    metasplice_result *result = process(metasplice_engine_new(NULL), PAGE, &image);
    CHECK(!result->is_html && result->encoding == NULL && equals(result->page, BYTES(PAGE)));
    metasplice_result_free(result);
}

static void a_shipped_mapping_gives_documents_and_an_explanation(void) {
    metasplice_result *result = process(ENGINE("products", "per_item", "true", "explain", "true"),
                                        "<p itemscope itemtype=Product><b itemprop=name>Mug</b>"
                                        "<p itemscope itemtype=Product><b itemprop=name>Jug</b>",
                                        NULL);
    CHECK(result->document_count == 2 && result->documents[1].tag_count == 1);
    CHECK(strcmp(result->documents[0].id, result->documents[1].id) != 0);
    SAME(result->documents[1].tags[0].value, "Jug");
    CHECK(result->documents[1].tags[0].family == NULL);
    CHECK(strstr(result->explanation, "a listing of 2 items") != NULL);
    metasplice_result_free(result);
}

static void a_mapping_file_gives_its_classes_or_its_mistake(void) {
    metasplice_options *options = metasplice_options_new();
    metasplice_error *error =
        metasplice_options_set_toml_mapping(options, BYTES("[classes.a]\nsorces = []"));
    CHECK(error != NULL && error->line == 2);
    fails(error, METASPLICE_BAD_MAPPING, "sorces");
    fails(metasplice_options_set_builtin_mapping(options, "cars"), METASPLICE_BAD_MAPPING, "videos");

    OK(metasplice_options_set_toml_mapping(options, BYTES("[classes.a]\nsources = ['**.name']")));
    metasplice_engine *engine = metasplice_engine_new(options);
    metasplice_options_free(options);
    SAME(metasplice_engine_class(engine, 0)->name, "a");
    SAME(metasplice_engine_class(engine, 0)->value_type, "text");
    CHECK(metasplice_engine_class(engine, 1) == NULL);
    metasplice_result *result = process(engine, PAGE, NULL);
    CHECK(result->tag_count == 1);
    SAME(result->tags[0].name, "a");
    metasplice_result_free(result);
}

static void replace_removes_an_earlier_runs_tags(void) {
    const char *page = "<head><meta name=\"jsonld.schema-org.Offer.price\" content=\"9\" />\n</head>";
    metasplice_result *result = process(ENGINE(NULL, "replace", "true"), page, NULL);
    CHECK(equals(result->page, BYTES("<head></head>")));
    metasplice_result_free(result);
}

static void a_refused_page_names_its_limit_and_comes_out_whole(void) {
    metasplice_engine *engine = ENGINE(NULL, "max_tag_bytes", "9");
    metasplice_result *result;
    metasplice_error *error = metasplice_process(engine, BYTES(PAGE), NULL, &result);
    CHECK(error != NULL && error->value == 9 && result == NULL);
    SAME(error->limit, "max_tag_bytes");
    fails(error, METASPLICE_REFUSAL, "raise max_tag_bytes");

    metasplice_stream *stream;
    metasplice_bytes output;
    OK(metasplice_injector(engine, NULL, &stream));
    metasplice_engine_free(engine);
    OK(metasplice_stream_write(stream, BYTES(PAGE), &output));
    CHECK(equals(output, BYTES("<head>")));
    fails(metasplice_stream_finish(stream, &output, &result), METASPLICE_REFUSAL, "max_tag_bytes");
    CHECK(result == NULL && equals(output, BYTES(PAGE + 6)));
    metasplice_stream_free(stream);
}

static void mistakes_in_calls_are_errors_and_lose_nothing(void) {
    const metasplice_error_kind bad = METASPLICE_BAD_CALL;
    metasplice_options *options = metasplice_options_new();
    fails(metasplice_options_set(options, "itmes", "true"), bad, "itmes");
    fails(metasplice_options_set(options, "items", "yes"), bad, "true or false");
    fails(metasplice_options_set(options, "items", NULL), bad, "value is NULL");
    fails(metasplice_options_set(NULL, "items", "true"), bad, "options is NULL");
    metasplice_options_free(options);

    metasplice_engine *engine = metasplice_engine_new(NULL);
    metasplice_result *result;
    fails(metasplice_extract(NULL, BYTES(PAGE), NULL, &result), bad, "engine is NULL");
    fails(metasplice_extract(engine, NULL, 1, NULL, &result), bad, "page is NULL");
    fails(metasplice_extract(engine, BYTES(PAGE), NULL, NULL), bad, "result is NULL");
    fails(metasplice_extract(engine, (const uint8_t *)PAGE, SIZE_MAX, NULL, &result), bad, "length");
    OK(metasplice_process(engine, NULL, 0, NULL, &result));
    CHECK(equals(result->page, BYTES("")));
    metasplice_result_free(result);

    metasplice_stream *stream;
    metasplice_bytes output;
    OK(metasplice_injector(engine, NULL, &stream));
    OK(metasplice_stream_write(stream, BYTES(PAGE), &output));
    fails(metasplice_stream_finish(stream, NULL, NULL), bad, "output is NULL");
    OK(metasplice_stream_abandon(stream, &output));
    CHECK(equals(output, BYTES(PAGE + 6)));
    fails(metasplice_stream_write(stream, BYTES(PAGE), &output), bad, "has ended");
    CHECK(output.len == 0);
    metasplice_stream_free(stream);

    // The leak checker sees whether an unfinished page is freed.
    OK(metasplice_injector(engine, NULL, &stream));
    OK(metasplice_stream_write(stream, BYTES(PAGE), &output));
    metasplice_stream_free(stream);
    metasplice_engine_free(engine);

    metasplice_options_free(NULL);
    metasplice_engine_free(NULL);
    metasplice_stream_free(NULL);
    metasplice_result_free(NULL);
    metasplice_error_free(NULL);
}

int main(int argc, char **argv) {
    CHECK(argc >= 3 && argc % 2 == 1);
    SAME(metasplice_version(), VERSION);
    threads_get_the_commands_bytes(argv + 1);
    a_result_has_tags_warnings_items_and_metadata();
    each_hint_counts();
    a_shipped_mapping_gives_documents_and_an_explanation();
    a_mapping_file_gives_its_classes_or_its_mistake();
    replace_removes_an_earlier_runs_tags();
    a_refused_page_names_its_limit_and_comes_out_whole();
    mistakes_in_calls_are_errors_and_lose_nothing();
    printf("the C API passes, with %d pages\n", argc / 2);
    return 0;
}
