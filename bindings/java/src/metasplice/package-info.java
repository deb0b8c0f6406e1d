/**
 * Turns a page's microdata and JSON-LD into {@code <meta>} tags, leaving every other byte as it
 * was. Start with {@link metasplice.Engine}. Every class may be shared between threads.
 */
package metasplice;
