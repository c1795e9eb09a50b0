# Written by `cargo xtask kernels`.
addiu $29, $29, -24
sw $20, 16($29)
sw $19, 12($29)
sw $18, 8($29)
sw $17, 4($29)
sw $16, 0($29)
lw $14, 0($5)
lui $3, 1
lui $13, 2
lui $11, 65534
lui $2, 7
lw $15, 136($6)
ori $2, $2, 65528
ori $12, $0, 13
lui $9, %hi({HalfLog})
ori $10, $3, 57344
lui $8, %hi({Power})
lw $3, 12($5)
addu $13, $15, $13
ori $11, $11, 8192
addu $13, $13, $11
sra $11, $13, 31
addu $6, $6, $14
lw $15, 4($5)
and $11, $13, $11
addu $10, $11, $10
sra $14, $10, 12
addiu $9, $9, %lo({HalfLog})
sra $13, $10, 2
lw $11, 8($6)
lw $10, 4($6)
andi $13, $13, 1022
addiu $8, $8, %lo({Power})
subu $12, $12, $14
addu $3, $3, $11
lw $11, 0($6)
lw $6, 48($5)
lw $14, 8($5)
addu $13, $8, $13
addiu $12, $12, 17
addiu $24, $12, -31
sra $12, $24, 31
and $12, $24, $12
lh $13, 0($13)
lw $4, 0($4)
addu $11, $15, $11
addu $10, $14, $10
sll $13, $13, 17
addiu $12, $12, 31
srlv $12, $13, $12
addu $20, $4, $7
532:
lw $7, 12($20)
lw $13, 8($20)
lw $24, 16($20)
subu $14, $13, $11
subu $7, $7, $10
lui $15, 40503
move $13, $0
bne $6, $0, 682f
subu $16, $24, $3
692:
lw $7, 56($5)
sll $24, $13, 1
xor $25, $13, $24
sll $24, $14, 1
xor $1, $14, $24
sll $24, $16, 1
xor $24, $16, $24
or $25, $1, $25
or $24, $25, $24
lw $1, 4($20)
srl $24, $24, 1
mtc2 $24, $30
ori $15, $15, 31153
sra $24, $7, 8
mfc2 $7, $31
lw $25, 64($5)
addiu $7, $7, -1
sllv $13, $13, $7
sllv $14, $14, $7
sllv $7, $16, $7
sra $7, $7, 17
sra $14, $14, 17
mtc2 $14, $9
sra $13, $13, 17
mtc2 $13, $10
mtc2 $7, $11
andi $1, $1, 65535
mult $1, $15
.word 0x4AA00428
lw $15, 60($5)
mflo $1
srl $16, $1, 24
srl $1, $1, 16
mult $16, $24
mfc2 $17, $25
mfc2 $16, $26
mfc2 $24, $27
lw $19, 0($20)
addu $16, $17, $16
addu $24, $16, $24
mtc2 $24, $30
andi $18, $1, 255
sra $1, $25, 8
mfc2 $25, $31
lw $17, 52($5)
mflo $16
sllv $24, $24, $25
srl $24, $24, 21
andi $24, $24, 1022
mult $18, $1
addu $24, $9, $24
lh $1, 0($24)
mflo $24
xori $25, $25, 31
addu $16, $17, $16
sll $25, $25, 11
mult $16, $12
addu $1, $1, $25
ori $25, $0, 57344
subu $25, $25, $1
sra $1, $25, 2
andi $1, $1, 1022
addu $1, $8, $1
lh $16, 0($1)
sra $25, $25, 12
mfhi $1
mtc2 $14, $9
mtc2 $13, $10
mtc2 $7, $11
mtc2 $16, $8
addu $7, $15, $24
move $13, $0
.word 0x4B90003D
mult $7, $12
ori $7, $0, 13
subu $15, $7, $25
mfc2 $24, $25
mfc2 $14, $26
mfc2 $7, $27
srav $24, $24, $15
srav $14, $14, $15
sll $18, $24, 14
srav $7, $7, $15
sll $16, $7, 14
move $7, $16
mfhi $25
sll $17, $14, 14
bne $6, $0, 1782f
subu $14, $0, $18
1792:
mult $18, $1
mfhi $15
nop
nop
mult $7, $25
and $18, $19, $2
lw $24, 20($20)
mfhi $7
addu $7, $15, $7
addiu $7, $7, 1
mult $17, $1
sll $15, $7, 4
lw $17, 24($20)
mfhi $7
addu $15, $24, $15
sw $15, 20($20)
mult $13, $25
mfhi $13
addu $7, $7, $13
nop
mult $16, $1
mfhi $13
addiu $7, $7, 1
sll $7, $7, 4
mult $14, $25
addu $7, $17, $7
sw $7, 24($20)
lw $14, 28($20)
mfhi $7
addu $7, $13, $7
addiu $7, $7, 1
sll $7, $7, 4
addu $7, $14, $7
sw $7, 28($20)
bne $18, $0, 532b
addu $20, $4, $18
552:
move $2, $0
lw $20, 16($29)
lw $19, 12($29)
lw $18, 8($29)
lw $17, 4($29)
lw $16, 0($29)
jr $31
addiu $29, $29, 24
682:
lw $13, 16($5)
nop
sll $13, $13, 16
mult $14, $13
lw $13, 20($5)
mfhi $25
sll $13, $13, 16
nop
mult $7, $13
lw $13, 24($5)
mfhi $24
addu $24, $25, $24
sll $13, $13, 16
mult $16, $13
lw $13, 16($5)
mfhi $25
addu $24, $24, $25
sll $13, $13, 16
mult $24, $13
lw $25, 20($5)
mfhi $13
sll $13, $13, 4
sll $25, $25, 16
mult $24, $25
subu $14, $14, $13
lw $25, 24($5)
mfhi $13
sll $13, $13, 4
sll $25, $25, 16
mult $24, $25
subu $13, $7, $13
mfhi $7
sll $7, $7, 4
b 692b
subu $16, $16, $7
1782:
lw $7, 20($5)
nop
sll $15, $7, 16
mult $16, $15
lw $7, 24($5)
mfhi $13
sll $14, $7, 16
nop
mult $17, $14
lw $24, 16($5)
mfhi $7
subu $7, $13, $7
nop
mult $18, $14
mfhi $13
sll $7, $7, 2
sll $24, $24, 16
mult $16, $24
mfhi $14
subu $13, $13, $14
sll $13, $13, 2
mult $17, $24
mfhi $14
nop
nop
mult $18, $15
mfhi $15
subu $14, $14, $15
b 1792b
sll $14, $14, 2
