fuzz_targets = static_library('fuzz-targets', 'conversation.c', 'exercise.c', 'questions.c', 'targets.c',
  dependencies: libcallscope_dep,
)

fuzz_targets_dep = declare_dependency(link_with: fuzz_targets, include_directories: '..')

plain_tests += {
  'folder': 'fuzz',
  'names': ['inputs'],
  'dependencies': fuzz_targets_dep,
}

# Only Clang can link it; see build-aux/fuzz.
executable('fuzzer', 'fuzzer.c',
  link_with: fuzz_targets,
  link_args: '-fsanitize=fuzzer',
  dependencies: libcallscope_dep,
  build_by_default: false,
)
