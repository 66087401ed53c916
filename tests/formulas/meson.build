test('formulas', executable('test-formulas', 'test-formulas.c', dependencies: test_support_dep),
  env: test_environment,
  protocol: 'tap',
  suite: 'analysis',
)

if get_option('gui')
  program = executable('test-formulas-window', 'test-formulas-window.c',
    link_with: window_helpers,
    dependencies: [libcallscope_app_dep, test_support_dep],
  )
  test('formulas-window', find_program('xvfb-run'),
    args: ['-a', 'dbus-run-session', program],
    env: window_test_environment,
    depends: compiled_schemas,
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endif
