test('source-pane', find_program('xvfb-run'),
  args: [
    '-a',
    executable('test-source-pane', 'test-source-pane.c', dependencies: libcallscope_app_dep),
  ],
  env: test_environment + {
    'GDK_BACKEND': 'x11',
    'GSK_RENDERER': 'cairo',
    'GTK_A11Y': 'none',
    'ADW_DISABLE_PORTAL': '1',
  },
  depends: compiled_schemas,
  is_parallel: false,
  protocol: 'tap',
  suite: 'window',
  timeout: 300,
)

test('source-pane-compared', find_program('xvfb-run'),
  args: [
    '-a',
    'dbus-run-session',
    executable('test-compared', 'test-compared.c',
      link_with: window_helpers,
      dependencies: [libcallscope_app_dep, test_support_dep],
    ),
  ],
  env: window_test_environment,
  depends: compiled_schemas,
  is_parallel: false,
  protocol: 'tap',
  suite: 'window',
  timeout: 300,
)
