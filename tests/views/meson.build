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
