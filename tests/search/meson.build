test('search', executable('test-search', 'test-search.c', dependencies: test_support_dep),
  env: test_environment,
  protocol: 'tap',
  suite: 'analysis',
)

if get_option('gui')
  program = executable('test-search-bar', 'test-search-bar.c',
    link_with: window_helpers,
    dependencies: [libcallscope_app_dep, test_support_dep],
  )
  test('search-bar', find_program('xvfb-run'),
    args: ['-a', 'dbus-run-session', program],
    env: window_test_environment,
    depends: compiled_schemas,
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endif
