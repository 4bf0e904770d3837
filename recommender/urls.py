from django.urls import include, path

from recommender.views import (
    answer_keys,
    builds,
    evaluations,
    experiments,
    explorer,
    imports,
    simulations,
    workbench,
    workflows,
)

explorer_pages = [
    path("", explorer.explorer, name="explore"),
    path("profiles/", explorer.saved, name="explorer-profiles"),
    path("profiles/save/", explorer.save),
    path("profiles/<int:profile_id>/delete/", explorer.delete, name="delete-explorer-profile"),
]

answer_key_pages = [
    path("", answer_keys.results, name="answer-report"),
    path("<slug:catalogue>/seeds/", answer_keys.choose_seed, name="choose-seed"),
    path("<slug:catalogue>/csv/", answer_keys.download, name="download-answer-report"),
]

build_pages = [
    path("", builds.builds, name="builds"),
    path("<slug:catalogue>/rebuild/", builds.rebuild, name="rebuild"),
    path("<slug:catalogue>/<int:build>/roll-back/", builds.roll_back, name="roll-back"),
]

experiment_pages = [
    path("", experiments.experiments, name="experiments"),
    path("new/", experiments.new, name="new-experiment"),
    path("start/", experiments.start, name="start-experiment"),
    path("<int:experiment>/", experiments.show, name="experiment"),
    path("<int:experiment>/csv/", experiments.download, name="download-experiment"),
    path("<int:experiment>/stop/", experiments.stop, name="stop-experiment"),
    path("<int:experiment>/default/", experiments.make_default, name="make-default"),
    path("<int:experiment>/default/undo/", experiments.undo_default, name="undo-default"),
    path("simulate/", simulations.start, name="start-simulation"),
    path("simulated/<int:job>/", simulations.show, name="simulation"),
    path("simulated/<int:job>/csv/", simulations.download, name="download-simulation"),
]

evaluation_pages = [
    path("", evaluations.evaluation, name="evaluation"),
    path("start/", evaluations.start, name="start-evaluation"),
    path("<int:job>/", evaluations.evaluation, name="evaluation"),
    path("<int:job>/cancel/", evaluations.cancel, name="cancel-evaluation"),
    path("<int:job>/csv/", evaluations.download, name="download-evaluation"),
]

workflow_pages = [
    path("", workbench.editor, name="new-workflow"),
    path("<slug:workflow>/", workbench.editor, name="workflow"),
    path("<slug:workflow>/history/", workflows.versions, name="workflow-history"),
    path("<slug:workflow>/withdraw/", workflows.withdraw, name="withdraw-workflow"),
    path("<slug:workflow>/restore/<int:version>/", workflows.restore, name="restore-workflow"),
]

urlpatterns = [
    path("explore/<slug:catalogue>/", include(explorer_pages)),
    path("answer-keys/", answer_keys.questions, name="answer-keys"),
    path("answer-keys/<slug:catalogue>/", answer_keys.question, name="answer-key"),
    path("answer-keys/<slug:catalogue>/answer/", answer_keys.answer, name="give-answer"),
    path("staff/answer-keys/", include(answer_key_pages)),
    path("staff/imports/", include(imports.pages(imports.staff_desk, "imports"))),
    path("staff/builds/", include(build_pages)),
    path("staff/experiments/", include(experiment_pages)),
    path("staff/evaluation/", include(evaluation_pages)),
    path("staff/workflows/", workflows.workflows, name="workflows"),
    path("staff/workflows/<slug:catalogue>/", include(workflow_pages)),
]
