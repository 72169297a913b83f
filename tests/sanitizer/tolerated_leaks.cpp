// Part of the program and the tests under the sanitizers. Graphviz and Fontconfig never free some
// of what they allocate, and Fontconfig does so on threads of its own.

// NOLINTBEGIN(bugprone-reserved-identifier): the names are the sanitizer's
extern "C" [[gnu::visibility("default")]] const char* __lsan_default_suppressions() {
  return "leak:libcdt.so\n"
         "leak:libcgraph.so\n"
         "leak:libgvc.so\n"
         "leak:libgvplugin_\n"
         "leak:libfontconfig.so\n";
}

extern "C" [[gnu::visibility("default")]] const char* __lsan_default_options() {
  return "print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier)
