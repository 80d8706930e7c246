"""The LSFB paper's pipeline, given Signary's parser, and served at /paper/ beside the rest of the site."""

import numpy as np
import torch
from django.conf import settings
from django.urls import include, path
from scipy.signal import savgol_filter

from signary.wsgi import application

# isort: split
# These need the settings that the import above has loaded.
from rest_framework.decorators import api_view, parser_classes
from rest_framework.request import Request
from rest_framework.response import Response

from dictionary.api.parsers import ClipParser
from dictionary.models import Sign
from recognition.clip import Clip

from .classifiers import LsfbTransformer

__all__ = ["application"]

FRAMES, SIGNS = 30, 2000
torch.set_num_threads(1)
# Untrained: the weights' values do not change the time that a search takes.
network = LsfbTransformer(130, SIGNS).eval()


@api_view(["POST"])
@parser_classes([ClipParser])
def search(request: Request) -> Response:
    clip: object = request.data
    assert isinstance(clip, Clip)
    values = clip.points[..., :2].reshape(len(clip.points), -1)
    times = np.arange(len(values))
    for column in values.T:
        known = ~np.isnan(column)
        column[:] = np.interp(times, times[known], column[known]) if known.any() else 0
    values = savgol_filter(values, 7, 2, axis=0, mode="nearest")[:FRAMES]
    padded = np.pad(values, [(0, FRAMES - len(values)), (0, 0)])
    with torch.inference_mode():
        best = network(torch.tensor(padded, dtype=torch.float32)[None]).softmax(1)[0].topk(10)
    ids = (best.indices + 1).tolist()
    glosses = dict(Sign.objects.filter(pk__in=ids).values_list("pk", "gloss"))
    return Response(
        [
            {"gloss": glosses[pk], "confidence": chance}
            for pk, chance in zip(ids, best.values.tolist(), strict=True)
        ]
    )


urlpatterns = [path("paper/", search), path("", include("signary.urls"))]
settings.ROOT_URLCONF = __name__
