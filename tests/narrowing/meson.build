test('line-costs', executable('test-line-costs', 'test-line-costs.c', dependencies: test_support_dep),
  env: test_environment,
  protocol: 'tap',
  suite: 'analysis',
  timeout: 120,
)

if get_option('gui')
  test('narrowing', find_program('xvfb-run'),
    args: [
      '-a',
      'dbus-run-session',
      executable('test-narrowing', 'test-narrowing.c',
        link_with: window_helpers,
        dependencies: [libcallscope_app_dep, test_support_dep],
      ),
    ],
    env: window_test_environment + {'CALLSCOPE_CLI': callscope_cli.full_path()},
    depends: [callscope_cli, compiled_schemas],
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endif
