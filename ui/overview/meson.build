app_resources += gnome.compile_resources('overview-resources', 'overview.gresource.xml',
  c_name: 'cs_overview',
)
