unit_tests = {
  'model': ['formula', 'metric-names', 'thread-list', 'tree'],
  'formats': [
    'bad-input', 'corruption', 'v4', 'v4-columns', 'xml', 'xml-data-centric', 'xml-threads',
  ],
  'analysis': ['names', 'opening', 'source-file', 'spread', 'thread-query', 'view'],
  'report': ['numbers', 'stacked-bar', 'table-writer', 'text'],
  'cli': ['program', 'threads-command', 'tree-command'],
}
unit_test_environment = test_environment + {'CALLSCOPE_CLI': callscope_cli.full_path()}

foreach layer, names : unit_tests
  foreach name : names
    program = executable(f'test-@layer@-@name@', layer / f'test-@name@.c',
      dependencies: test_support_dep,
    )
    test(name, program,
      depends: callscope_cli,
      env: unit_test_environment,
      protocol: 'tap',
      suite: layer,
      timeout: 120,
    )
  endforeach
endforeach
