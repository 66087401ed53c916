foreach name : ['command', 'properties']
  program = executable(f'test-compare-@name@', f'test-@name@.c', dependencies: test_support_dep)
  test(name, program,
    depends: callscope_cli,
    env: unit_test_environment,
    protocol: 'tap',
    suite: 'compare',
    timeout: 300,
  )
endforeach
