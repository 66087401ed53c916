app_resources += gnome.compile_resources('narrowing-resources', 'narrowing.gresource.xml',
  c_name: 'cs_narrowing',
)
