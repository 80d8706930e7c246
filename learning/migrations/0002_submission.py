import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("learning", "0001_initial")]
    operations = [
        migrations.RenameModel("Gift", "Submission"),
        migrations.RenameField("contribution", "gift", "submission"),
        migrations.AlterField(
            model_name="submission",
            name="dictionary",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="submissions",
                to="dictionary.dictionary",
            ),
        ),
    ]
