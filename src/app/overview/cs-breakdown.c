#include "app/overview/cs-breakdown.h"

#include "app/overview/cs-parts-bar.h"
#include "report/colors/cs-activity-style.h"
#include "report/cs-numbers.h"
#include "report/findings/cs-finding-words.h"

static GtkWidget *
new_legend_entry (const CsFindings *findings, CsActivity activity)
{
  g_autofree char *value = cs_findings_dup_activity_value (findings, activity);
  g_autofree char *share = cs_format_share (cs_findings_get_activity_share (findings, activity));
  g_autofree char *text =
    g_strdup_printf ("%s\n%s · %s", cs_activity_get_title (activity), value, share);
  GtkWidget *entry = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  double alone[CS_N_ACTIVITIES] = { 0 };

  alone[activity] = 1;
  gtk_widget_set_tooltip_text (entry, cs_activity_get_description (activity));
  gtk_box_append (GTK_BOX (entry), cs_parts_bar_new (alone));
  gtk_box_append (GTK_BOX (entry), g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0,
                                                 "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  return entry;
}

GtkWidget *
cs_breakdown_new (const CsFindings *findings)
{
  GtkWidget *self = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);
  GtkWidget *legend = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 24);

  for (CsActivity activity = 0; activity < CS_N_ACTIVITIES; activity++)
    if (findings->activities[activity] > 0)
      gtk_box_append (GTK_BOX (legend), new_legend_entry (findings, activity));

  gtk_widget_add_css_class (self, "card");
  gtk_widget_add_css_class (self, "breakdown");
  gtk_box_append (GTK_BOX (self), cs_parts_bar_new (findings->activities));
  gtk_box_append (GTK_BOX (self), legend);
  return self;
}
