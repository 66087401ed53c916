test('odd-input', find_program('test-terminal'),
  args: [
    meson.project_source_root(),
    callscope_cli,
    (get_option('b_sanitize') != 'none').to_string(),
    get_option('gui') ? callscope : [],
  ],
  env: test_environment + {'TEXTDOMAINDIR': meson.project_build_root() / 'po'},
  depends: translations,
  protocol: 'tap',
  suite: 'robustness',
  timeout: 300,
)

if get_option('gui')
  test('odd-window', find_program('xvfb-run'),
    args: [
      '-a',
      'dbus-run-session',
      executable('test-window', 'test-window.c',
        link_with: window_helpers,
        dependencies: [libcallscope_app_dep, test_support_dep],
      ),
    ],
    env: window_test_environment,
    depends: compiled_schemas,
    is_parallel: false,
    protocol: 'tap',
    suite: ['robustness', 'window'],
    timeout: 300,
  )
endif
