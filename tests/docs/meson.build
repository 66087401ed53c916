test('manual', find_program('test-commands'),
  args: [meson.project_source_root(), callscope_cli],
  env: test_environment,
  protocol: 'tap',
  suite: 'docs',
  timeout: 300,
)
