fuzz_targets = static_library('fuzz-targets', 'exercise.c', 'targets.c',
  dependencies: libcallscope_dep,
)

plain_tests += {
  'folder': 'fuzz',
  'names': ['inputs'],
  'dependencies': declare_dependency(link_with: fuzz_targets),
}

# Only Clang can link it; see build-aux/fuzz.
executable('fuzzer', 'fuzzer.c',
  link_with: fuzz_targets,
  link_args: '-fsanitize=fuzzer',
  dependencies: libcallscope_dep,
  build_by_default: false,
)
