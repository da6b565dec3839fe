"""The tests run on a tiny random encoder, and download nothing."""

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from toy import NOUNS, VERBS, training, treebank
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from conllu_teacher.__main__ import main


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Holds an encoder, a treebank and a teacher that has learned it."""
    folder = tmp_path_factory.mktemp("teacher")
    words = [w for noun in NOUNS for w in (noun.title(), noun + "s")] + [v + "s" for v in VERBS]
    vocabulary = {word: i for i, word in enumerate(["<pad>", "<s>", "</s>", "<unk>", *words])}
    vocabulary["<mask>"] = len(vocabulary)
    pieces = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    pieces.pre_tokenizer = pre_tokenizers.Whitespace()
    pieces.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 1), ("</s>", 2)]
    )
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=pieces, pad_token="<pad>", unk_token="<unk>", mask_token="<mask>"
    )
    tokenizer.save_pretrained(folder / "encoder")
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=16,
    )
    BertModel(config).save_pretrained(folder / "encoder")
    (folder / "train.conllu").write_text(treebank(200))
    main([*training(folder, "teacher"), "--epochs", "30"])
    return folder
