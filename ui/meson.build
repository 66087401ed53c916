app_resources = gnome.compile_resources('callscope-resources', 'callscope.gresource.xml',
  c_name: 'cs',
)
