test('thread-pane', find_program('xvfb-run'),
  args: [
    '-a',
    executable('test-thread-pane', 'test-thread-pane.c', dependencies: libcallscope_app_dep),
  ],
  env: test_environment + {
    'GDK_BACKEND': 'x11',
    'GDK_DEBUG': 'gl-disable',
    'GSK_RENDERER': 'cairo',
    'GTK_A11Y': 'none',
    'ADW_DISABLE_PORTAL': '1',
  },
  is_parallel: false,
  protocol: 'tap',
  suite: 'window',
  timeout: 300,
)
