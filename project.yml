title: spacy-satire
description: Rebuilds the bundled weights and measures them. docs/training.md describes the steps.

vars:
  compare: python -m scripts.train.compare
  mined: --paths.train corpus/triggers/train.spacy --paths.dev corpus/triggers/dev.spacy
  default: training/triggers/default/model-best

workflows:
  all:
    - assets
    - fingerprint
    - convert-graph
    - train-graph
    - evaluate-graph
    - convert-news
    - train-news
    - evaluate-news
    - mine
    - train-triggers
    - evaluate-triggers
    - bundle
  # The comparisons that no bundled weight depends on. Run `all` first.
  study: [fingerprint, convert-sd09, train-sd09, evaluate-sd09, categories, ablate, evaluate-news]
  study-neural: [train-neural, evaluate-sd09, evaluate-news]
  study-triggers: [probe, table, train-paper, train-transformer, compare-encoders]
  smoke: [fingerprint, smoke-convert, smoke-train, smoke-evaluate, smoke-bundle]

commands:
  - name: assets
    help: Fetch the missing corpora, and check them all
    script: [python -m scripts.data.assets]
    no_skip: true

  - name: fingerprint
    help: Checksum the source code, so that a step reruns when its code changes
    script: [python -m scripts.fingerprint training/sources]
    no_skip: true

  - name: convert-graph
    help: Parse PolNeAR, GAP, GUM and EWT
    script: [python -m scripts.data.convert_graph assets corpus/graph]
    deps: [assets/checksums.txt, scripts/data/gold.py, scripts/data/convert_graph.py]
    outputs: [corpus/graph]

  - name: train-graph
    help: Train the rankers of nrg_builder, and bundle them at once, since the classifier trains on their graphs
    script:
      - python -m scripts.train.rankers corpus/graph training/graph
      - python -m scripts.train.bundle nrg_builder training/graph spacy_satire/nrg/data/weights.zip
    deps: [corpus/graph, training/sources/graph, scripts/train/rankers.py, scripts/studies/graph/measures.py]
    outputs: [training/graph, spacy_satire/nrg/data/weights.zip]

  - name: evaluate-graph
    help: Print the graph's accuracy beside textacy and the simple baselines
    script: [python -m scripts.studies.graph.evaluate corpus/graph metrics/graph.json]
    deps:
      - corpus/graph
      - training/sources/graph
      - spacy_satire/nrg/data/weights.zip
      - scripts/studies/graph/evaluate.py
      - scripts/studies/graph/measures.py
      - scripts/studies/graph/baselines.py
    outputs: [metrics/graph.json]

  - name: convert-news
    help: Clean the corpora, split them by outlet and parse them
    script: [python -m scripts.data.convert_satire news assets corpus/news]
    deps: [assets/checksums.txt, training/sources/convert]
    outputs: [corpus/news]

  - name: train-news
    help: Train the classifier with each group of outlets held out, then on them all, and calibrate it
    script:
      - ${vars.compare} corpus/news training/news bundled --keep
      - ${vars.compare} corpus/news training/news svm
      - python -m scripts.train.calibrate corpus/news training/news/bundled training/bundled
    deps: [corpus/news, configs/comsense.cfg, training/sources/satire]
    outputs: [training/news/bundled, training/bundled]

  - name: evaluate-news
    help: Measure every system that has been trained, on outlets that it has never seen
    script: [python -m scripts.studies.satire.evaluate corpus/news training/news metrics/news.json --plot metrics/reliability.png]
    deps: [corpus/news, training/news, training/sources/satire]
    outputs: [metrics/news.json]

  - name: ablate
    help: Train the classifier without each of its parts. evaluate-news reports them.
    script: ["${vars.compare} corpus/news training/news without-* --seeds 0"]
    deps: [corpus/news, configs/comsense.cfg, training/sources/satire]
    outputs: [training/news/without-graph]

  - name: convert-sd09
    help: Parse SD'09, with its published split, and The Onion against CNN
    script: [python -m scripts.data.convert_satire sd09 assets corpus/sd09]
    deps: [assets/checksums.txt, training/sources/convert]
    outputs: [corpus/sd09]

  - name: train-sd09
    help: Train the satire paper's systems, and our default, for SD and for DIST
    script:
      - ${vars.compare} corpus/sd09 training/sd09 lex-u svm narrlex
      - ${vars.compare} corpus/sd09 training/sd09 comsense-q comsense-f default --seeds 3
      - ${vars.compare} corpus/sd09 training/dist lex-u --dist
      - ${vars.compare} corpus/sd09 training/dist comsense-q --dist --seeds 3
      - ${vars.compare} corpus/sd09 training/dist sweep-* --dist --seeds 2
    deps: [corpus/sd09, configs/comsense.cfg, configs/comsense_f.cfg, configs/comsense_q.cfg, training/sources/satire]
    outputs: [training/sd09/default, training/dist]

  - name: train-neural
    help: CONV, DistilRoBERTa and the transformer config. It needs the extra [transformers], and many hours or a GPU.
    script:
      - ${vars.compare} corpus/sd09 training/sd09 conv roberta transformer --seeds 3 --processes 1
      - ${vars.compare} corpus/news training/news roberta transformer-long --processes 1
    deps: [corpus/sd09, corpus/news, configs/comsense_transformer.cfg, training/sources/satire]
    outputs: [training/sd09/transformer, training/news/transformer-long]

  - name: evaluate-sd09
    help: The satire paper's tables, and its Figure 4
    script: [python -m scripts.studies.satire.paper corpus/sd09 training/sd09 training/dist metrics/study.json metrics/sweep.png]
    deps: [corpus/sd09, training/sd09, training/dist, training/sources/satire]
    outputs: [metrics/study.json]

  - name: categories
    help: The satire paper's Figure 5, and the top words of each category
    script: [python -m scripts.studies.satire.categories corpus/sd09 corpus/news metrics/categories.json metrics/heat-maps.png]
    deps: [corpus/sd09, corpus/news, spacy_satire/comsense/data/weights.zip, training/sources/satire]
    outputs: [metrics/categories.json]

  - name: mine
    help: Delete the triggers from allsides, bbc and sotu, parse them, and draw the samples
    script: [python -m scripts.triggers.mine public assets corpus/triggers]
    deps: [assets/checksums.txt, training/sources/mine]
    outputs: [corpus/triggers]

  - name: train-triggers
    help: Train and calibrate the trigger model to bundle
    script:
      - python -m spacy train configs/triggers.cfg --output training/triggers/default ${vars.mined}
    deps: [corpus/triggers, configs/triggers.cfg, training/sources/triggers]
    outputs: [training/triggers/default]

  - name: evaluate-triggers
    help: Score it on unseen documents, and the rules on the labelled occurrences
    script:
      - python -m scripts.studies.triggers.evaluate samples corpus/triggers metrics/triggers.json ${vars.default}
      - python -m scripts.studies.triggers.evaluate running corpus/triggers metrics/running.json ${vars.default}
      - python -m scripts.studies.triggers.evaluate_uses assets metrics/uses.json ${vars.default}
    deps:
      - corpus/triggers
      - training/triggers/default
      - training/sources/triggers
      - scripts/studies/triggers/evaluate.py
      - scripts/studies/triggers/evaluate_uses.py
      - scripts/studies/triggers/uses.tsv
    outputs: [metrics/triggers.json, metrics/running.json, metrics/uses.json]

  - name: train-paper
    help: Train the paper's trigger model at its own size, briefly. It needs the extra [torch].
    script:
      - python -m spacy train configs/triggers_paper.cfg --output training/triggers/paper ${vars.mined}
        --training.max_steps 401 --training.eval_frequency 400
    deps: [corpus/triggers, configs/triggers_paper.cfg, training/sources/triggers]
    outputs: [training/triggers/paper]

  - name: bundle
    help: Put the classifier's and the detector's weights in the packages
    script:
      - python -m scripts.train.bundle comsense_classifier training/bundled spacy_satire/comsense/data/weights.zip
      - python -m scripts.train.bundle adverb_trigger_detector ${vars.default} spacy_presup/detector/data/weights.zip
    deps: [training/bundled, training/triggers/default]
    outputs: [spacy_satire/comsense/data/weights.zip, spacy_presup/detector/data/weights.zip]

  - name: package
    help: Build a wheel of en_core_web_sm with all three components, in packages/
    script:
      - python -m spacy assemble configs/package.cfg training/package
      - python -c "import pathlib; pathlib.Path('packages').mkdir(exist_ok=True)"
      - python -m spacy package training/package packages --name satire_sm --version 0.3.0 --build wheel --force

  - name: probe
    help: Look for the scars of deletion
    script: [python -m scripts.studies.triggers.probe corpus/triggers metrics/probe.json]
    deps: [corpus/triggers, scripts/studies/triggers/probe.py]
    outputs: [metrics/probe.json]

  - name: table
    help: The trigger paper's table. It needs the extra [torch].
    script: [python -m scripts.triggers.table corpus/triggers metrics/table.json]
    deps: [corpus/triggers, scripts/studies/triggers/table.py, training/sources/triggers]
    outputs: [metrics/table.json]

  - name: train-transformer
    help: Train DistilRoBERTa under weighted pooling, briefly. It needs the extra [transformers].
    script:
      - python -m spacy train configs/triggers_transformer.cfg --output training/triggers/transformer ${vars.mined}
        --training.max_steps 151 --training.eval_frequency 150 --corpora.dev.limit 15
    deps: [corpus/triggers, configs/triggers_transformer.cfg, training/sources/triggers]
    outputs: [training/triggers/transformer]

  - name: compare-encoders
    help: Score the three trigger models on the same sixth of the test documents
    script:
      - python -m scripts.studies.triggers.evaluate samples corpus/triggers metrics/encoders.json --every 6
        ${vars.default} training/triggers/paper/model-last training/triggers/transformer/model-last
    deps: [corpus/triggers, training/triggers, scripts/studies/triggers/evaluate.py]
    outputs: [metrics/encoders.json]

  - name: evaluate-graph-trf
    help: The graph's accuracy on en_core_web_trf, which must be installed
    script:
      - python -m scripts.data.convert_graph assets corpus/graph-trf --host en_core_web_trf --parts test
      - python -m scripts.studies.graph.evaluate corpus/graph-trf metrics/graph-trf.json
    deps: [metrics/graph.json]
    outputs: [metrics/graph-trf.json]

  - name: benchmark
    help: Time everything beside its alternatives. It needs the extras [transformers] and [coreferee].
    script: [python -m scripts.benchmark assets metrics/speed.json]

  - name: vectors
    help: Cut the table of word vectors again. It needs en_core_web_lg, so the table is committed.
    script: [python -m scripts.data.vectors en_core_web_lg spacy_satire/core/data/vectors.npz]

  - name: smoke-convert
    help: The smoke workflow runs the same scripts on the sample articles, and leaves the package alone
    script: [python -m scripts.data.convert_satire smoke corpus/samples corpus/smoke]
    deps: [corpus/samples/labelled.jsonl, training/sources/convert]
    outputs: [corpus/smoke]

  - name: smoke-train
    script:
      - ${vars.compare} corpus/smoke training/smoke/runs smoke --keep
      - python -m scripts.train.calibrate corpus/smoke training/smoke/runs/smoke training/smoke/model
    deps: [corpus/smoke, configs/comsense.cfg, training/sources/satire]
    outputs: [training/smoke/runs, training/smoke/model]

  - name: smoke-evaluate
    script: [python -m scripts.studies.satire.evaluate corpus/smoke training/smoke/runs metrics/smoke.json]
    deps: [corpus/smoke, training/smoke/runs, training/sources/satire]
    outputs: [metrics/smoke.json]

  - name: smoke-bundle
    script: [python -m scripts.train.bundle comsense_classifier training/smoke/model training/smoke/weights.zip]
    deps: [training/smoke/model]
    outputs: [training/smoke/weights.zip]

# A file has a url. A folder has a repo, a commit and a path, which only `spacy project run assets` can fetch.
assets:
  - dest: assets/burfoot_baldwin/test-class
    url: https://raw.githubusercontent.com/sjmoran/satire-classifier/b715f307f9e98f8eca972f2cee3f2ac84d89b322/test-class
    checksum: "32dfe0d657e361f5a91f1ead9102164b"
  - dest: assets/burfoot_baldwin/training-class
    url: https://raw.githubusercontent.com/sjmoran/satire-classifier/b715f307f9e98f8eca972f2cee3f2ac84d89b322/training-class
    checksum: "d56e16ef89d2f733ce969db3ff3457d1"
  - dest: assets/outlets_2018/Non_satire_final_articles.csv
    url: https://raw.githubusercontent.com/natalie-h/Capstone_Satirical-News-Classifier/05ff894c3f3bf603b848a973ee8b08eced512780/Assets/Non_satire_final_articles.csv
    checksum: "a058a4329117004c5e387250ca572b7e"
  - dest: assets/outlets_2018/Satire_final_articles.csv
    url: https://raw.githubusercontent.com/natalie-h/Capstone_Satirical-News-Classifier/05ff894c3f3bf603b848a973ee8b08eced512780/Assets/Satire_final_articles.csv
    checksum: "d6acdffae5fb98d81f8a4df25994518c"
  - dest: assets/onion_or_not/articles.csv
    url: https://raw.githubusercontent.com/fzyang1227/onion-news/ba644981be548c8069c6d6d262ca32a60e8b8bf3/articles.csv
    checksum: "9b88f55c95ee56cf164a7d8d40025f8e"
  - dest: assets/satire_reuters/satire_nosatire.csv
    url: https://raw.githubusercontent.com/dperher/colab_nlp/232e3bd6d926bc8325ef9578be99746deeb165db/satire_nosatire.csv
    checksum: "b6f2a1e2db58fb056f63c3c894094d37"
    lf_checksum: "d49e1ec273abba790502fd2621de97b2"  # published with CRLF
  - dest: assets/onion_bee_spoof/onion_urls_brief.csv
    url: https://raw.githubusercontent.com/darbycobb/cse8803_satire_detection_survey/26a9cf56cf69ec2d47bba07b013a37f3ab973658/satire_webcrawler/onion_urls_brief.csv
    checksum: "d5edc258e747cf98e2811fd6128201c9"
  - dest: assets/onion_bee_spoof/babylonbee_urls.csv
    url: https://raw.githubusercontent.com/darbycobb/cse8803_satire_detection_survey/9641338183a4f8b9170fd71eb9a0632724287c6f/satire_webcrawler/babylonbee_urls.csv
    checksum: "531a92f5bddf1b07ac65903a3b63e8c4"
  - dest: assets/onion_bee_spoof/spoof_urls_2021.csv
    url: https://raw.githubusercontent.com/darbycobb/cse8803_satire_detection_survey/98844489e12db4034e93fb03e7c433dd028eaf94/satire_webcrawler/spoof_urls_2021.csv
    checksum: "b039f6cabfa04d22e1c56d136013bddd"
  - dest: assets/onion_2017/theonion.com.data
    url: https://raw.githubusercontent.com/abhinavchdhry/Fake-News-Corpus/89242cbdeabce1413dea1b523561a32aa842eeac/src/data/rawdata/theonion.com.data
    checksum: "788324b0c18231e0af3b7d41dad3e280"
  - dest: assets/bbc/bbc-fulltext.zip
    url: https://raw.githubusercontent.com/abhinavchdhry/Fake-News-Corpus/89242cbdeabce1413dea1b523561a32aa842eeac/src/data/bbc-fulltext.zip
    checksum: "472e3a4f80b46ca67d6c36516f38954e"
  - dest: assets/headlines/Sarcasm_Headlines_Dataset.json.zip
    url: https://raw.githubusercontent.com/chandraputomo/dataset/c5433bbf15bed843aa3f87c2e8e9f9d03c98b322/Sarcasm_Headlines_Dataset.json.zip
    checksum: "07b6c2d5c39bb4317eff78ed9ea6c2b8"
  - dest: assets/burfoot_baldwin/training
    repo: https://github.com/sjmoran/satire-classifier
    commit: b715f307f9e98f8eca972f2cee3f2ac84d89b322
    path: training
    checksum: "eacee19fee758d9a09fed27eab7ef487"
  - dest: assets/burfoot_baldwin/test
    repo: https://github.com/sjmoran/satire-classifier
    commit: b715f307f9e98f8eca972f2cee3f2ac84d89b322
    path: test
    checksum: "0d787c13a2042f2f2b539f40bc338153"
  - dest: assets/allsides/data/jsons
    repo: https://github.com/ramybaly/Article-Bias-Prediction
    commit: ced8111a720948e6a410e52031ace99c4e53f096
    path: data/jsons
    part: allsides
    checksum: "604e77fab0735774b69a0ff411455169"
  - dest: assets/buzzfeed_webis/articles
    repo: https://github.com/ruedigerhass/FakeNews_detector
    commit: 390432309a7a74307e337b9296df25b952033489
    path: articles
    part: buzzfeed
    checksum: "99ff6d03edf67f856f58b04d70763fa3"
  - dest: assets/gap/gap-development.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80/gap-development.tsv
    checksum: "58a81a76c0a59f63fc1a40b37ef36eb8"
  - dest: assets/gap/gap-validation.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80/gap-validation.tsv
    checksum: "67d0ac9a2a821a7af51b3ca72e5eacab"
  - dest: assets/propbank_ewt/en_ewt-up-dev.conllu
    url: https://raw.githubusercontent.com/UniversalPropositions/UP-1.0/b955f2aa8295834fcd0256c131de641116a8443a/UP_English-EWT/en_ewt-up-dev.conllu
    checksum: "f6639df6060af4813e6dccc1596d58dc"
  - dest: assets/gum/splits.md
    url: https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/splits.md
    checksum: "aa5bc72aef89cbb0d096c7483b77df2e"
  - dest: assets/gum/dep
    repo: https://github.com/amir-zeldes/gum
    commit: 72ce5ac14978a324c2fd18d49484e65292cbe316
    path: dep
    part: gum
    checksum: "0b1cb5eb491eb6a4eea42d7f6b47c775"
  - dest: assets/sotu/data
    repo: https://github.com/stdlib-js/datasets-sotu
    commit: 3fe128bad40ad366f8696b7ca25f825ca36869ef
    path: data
    part: sotu
    checksum: "1ce088eacf8a8eecd8666e0437a47dd8"
  - dest: assets/polnear/data/train
    repo: https://github.com/networkdynamics/PolNeAR
    commit: c3eee833c035bf7b8c84f55b58c0bf7346cfae76
    path: data/train
    part: polnear
    checksum: "1d5834c983aee9c5c0468dd2b9c85753"
  - dest: assets/polnear/data/dev
    repo: https://github.com/networkdynamics/PolNeAR
    commit: c3eee833c035bf7b8c84f55b58c0bf7346cfae76
    path: data/dev
    part: polnear
    checksum: "3576fb3cf9af88d26431a7656cd2a8c2"
