# Written by `cargo xtask kernels`.
addiu $29, $29, -16
sw $18, 8($29)
sw $17, 4($29)
sw $16, 0($29)
lw $12, 0($5)
lw $2, 44($5)
lui $8, 7
lui $9, 65534
lui $3, %hi({Power})
ori $10, $9, 24576
lw $11, 4($5)
lw $13, 136($6)
lui $9, 1
addiu $3, $3, %lo({Power})
ori $9, $9, 40960
lui $14, %hi({HalfLog})
addu $6, $6, $12
lw $12, 0($6)
lw $15, 28($5)
lw $4, 0($4)
lw $25, 8($5)
lw $24, 4($6)
lw $6, 36($5)
ori $5, $8, 65528
addu $8, $25, $24
addu $13, $15, $13
addu $1, $4, $7
addiu $18, $14, %lo({HalfLog})
lw $15, 12($1)
lw $25, 0($1)
lw $24, 8($1)
addu $17, $11, $12
addu $10, $13, $10
sra $7, $10, 31
and $7, $10, $7
addu $16, $7, $9
442:
subu $10, $17, $24
move $14, $1
subu $9, $8, $15
sll $7, $9, 1
xor $7, $9, $7
sll $11, $10, 1
xor $11, $10, $11
or $7, $11, $7
srl $7, $7, 1
mtc2 $7, $30
and $7, $25, $5
addu $1, $4, $7
mfc2 $7, $31
lw $25, 0($1)
addiu $7, $7, -1
sllv $10, $10, $7
sra $12, $10, 17
mtc2 $12, $9
sllv $9, $9, $7
sra $11, $9, 17
mtc2 $11, $10
nop
nop
.word 0x4AA00428
lw $15, 12($1)
mfc2 $10, $25
mfc2 $9, $26
lw $13, 20($14)
addu $9, $10, $9
mtc2 $9, $30
addiu $7, $7, -17
nop
mfc2 $10, $31
lw $24, 8($1)
sllv $9, $9, $10
sll $7, $7, 12
srl $9, $9, 21
andi $9, $9, 1022
addu $9, $18, $9
lh $9, 0($9)
mtc2 $12, $9
mtc2 $11, $10
xori $10, $10, 31
sll $10, $10, 11
addu $9, $9, $10
subu $7, $9, $7
subu $10, $2, $7
sra $7, $10, 31
and $7, $10, $7
sll $7, $7, 1
subu $9, $16, $9
addu $9, $9, $7
sra $7, $9, 2
andi $7, $7, 1022
addu $7, $3, $7
lh $7, 0($7)
lw $11, 16($14)
xor $7, $7, $6
mtc2 $7, $8
ori $7, $0, 13
nop
.word 0x4B90003D
sra $9, $9, 12
subu $10, $7, $9
sltiu $9, $10, 32
beq $9, $0, 452f
mfc2 $7, $25
mfc2 $9, $26
srav $7, $7, $10
addu $7, $11, $7
srav $9, $9, $10
sw $7, 16($14)
addu $7, $13, $9
bne $1, $4, 442b
sw $7, 20($14)
462:
move $2, $0
lw $18, 8($29)
lw $17, 4($29)
lw $16, 0($29)
jr $31
addiu $29, $29, 16
452:
bne $1, $4, 442b
nop
b 462b
nop
