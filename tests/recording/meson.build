subdir('programs')

recording_helpers = static_library('recording-helpers', 'recordings.c',
  dependencies: test_support_dep,
)

foreach name : ['attribution', 'behavior', 'folders', 'samples']
  test(f'recording-@name@',
    executable(f'test-recording-@name@', f'test-@name@.c',
      link_with: recording_helpers,
      dependencies: test_support_dep,
    ),
    depends: [callscope_cli, sampler, subjects],
    env: unit_test_environment + {'CALLSCOPE_SUBJECTS': meson.current_build_dir() / 'programs'},
    is_parallel: false,
    protocol: 'tap',
    suite: 'recording',
    timeout: 300,
  )
endforeach
