view_test_helpers = static_library('view-test-helpers', 'oracle.c', 'scenario.c',
  dependencies: test_support_dep,
)

view_tests = [
  'check', 'figures', 'hotspots', 'reports', 'rows', 'statistics', 'tree-options', 'values',
]

foreach name : view_tests
  program = executable(f'test-views-@name@', f'test-@name@.c',
    dependencies: test_support_dep,
    link_with: view_test_helpers,
  )
  test(name, program,
    depends: callscope_cli,
    env: unit_test_environment,
    protocol: 'tap',
    suite: 'views',
    timeout: 300,
  )
endforeach

# The Python that runs Meson is the one that the distribution's pandas belongs to.
test('pandas', import('python').find_installation(),
  args: [files('test-pandas'), meson.project_source_root(), callscope_cli],
  env: test_environment,
  suite: 'views',
  timeout: 120,
)
