fuzz_targets = static_library('fuzz-targets', 'exercise.c', 'targets.c',
  dependencies: libcallscope_dep,
)

test('fuzz-inputs',
  executable('test-fuzz-inputs', 'test-inputs.c',
    link_with: fuzz_targets,
    dependencies: test_support_dep,
  ),
  env: test_environment,
  protocol: 'tap',
  suite: 'fuzz',
  timeout: 300,
)

# Only Clang can link it; see build-aux/fuzz.
executable('fuzzer', 'fuzzer.c',
  link_with: fuzz_targets,
  link_args: '-fsanitize=fuzzer',
  dependencies: libcallscope_dep,
  build_by_default: false,
)
